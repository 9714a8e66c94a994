import { expect, test } from "vitest";
import { splitCommand } from "./command";

test.each([
  ["  mono  a.exe ", ["mono", "a.exe"]],
  [
    String.raw`"C:\Program Files\Mono\mono.exe" C:\new\a.exe`,
    [String.raw`C:\Program Files\Mono\mono.exe`, String.raw`C:\new\a.exe`],
  ],
  [`run --name="it's mine" '' $HOME;ls`, ["run", "--name=it's mine", "", "$HOME;ls"]],
])("the command %s is split without a shell", (text, words) => {
  expect(splitCommand(text)).toEqual(words);
});
