// One picture alone, to learn whether it can be printed.
#image("picture", width: 100%, height: 100%, fit: "contain")
