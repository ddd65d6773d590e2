from coreclue.cli.main import main

main()
