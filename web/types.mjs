// Turns the Python schema into TypeScript. Commands are the definitions that have a "do".
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const definitions = JSON.parse(readFileSync("src/generated/schema.json", "utf8"));
const commands = Object.keys(definitions).filter((name) => definitions[name].properties?.do?.enum);
definitions.Command = { anyOf: commands.map((name) => ({ $ref: `#/definitions/${name}` })) };
definitions.Nothing.tsType = "Record<string, never>";
definitions.Raw.tsType = "Blob";
const options = { unreachableDefinitions: true, additionalProperties: false, ignoreMinAndMaxItems: true };
writeFileSync("src/generated/types.ts", await compile({ type: "object", definitions }, "Shapes", options));
