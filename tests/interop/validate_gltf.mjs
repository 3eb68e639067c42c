// Prints the errors that Khronos' validator finds in the files given, and fails if there are any.
import { readFileSync } from "node:fs";
import process from "node:process";
import validator from "gltf-validator";

for (const path of process.argv.slice(2)) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  for (const issue of report.issues.messages.filter(({ severity }) => severity === 0).slice(0, 10)) {
    process.stdout.write(`${path}: ${issue.pointer}: ${issue.code}: ${issue.message}\n`);
    process.exitCode = 1;
  }
}
