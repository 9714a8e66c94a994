import { readAnswerSchemas } from "./answers";
import { openApiDocument } from "./document";

process.stdout.write(JSON.stringify(openApiDocument(readAnswerSchemas())));
