// Everything exported here can be run on a worker thread through `runtime().compute`.
export { listStoredClips } from "@/lib/results/clip-listing";
export { bake, bakeLog, typicalRuns } from "./bake";
export { planBaking } from "./baking-plan";
export { checkUpload, checkVideo } from "./check-upload";
export { deflated } from "./deflated";
export { dataFilesOf, exportColumns, methodsOf } from "./descriptions";
export { driveSimulated, replayInputs } from "./driving";
export { deflatedPage, exportPage } from "./export-page";
export { chartsOfStudy, deflatedFigureFiles, figureFile } from "./figures";
export { lookupJson } from "./lookup";
export { pluginPoses } from "./plugin-poses";
export {
  frozenText,
  hashedText,
  nameVersions,
  parseStoredProtocol,
  protocolFileHead,
  readBodyWithProtocol,
  renewedDraft,
  textWithVideoFiles,
} from "./protocols";
export { listRatedClips, ratingModelFile, sizesInStoredRun } from "./rating-model";
export { unpackProtocolFile } from "./read-protocol-file";
export { clipMoments, fitPilotToDraft, fitRaters } from "./rehearsal";
export {
  equivalenceCsv,
  everyTableAsCsv,
  listResultTables as listTables,
  tableFile,
  thresholdsCsv,
} from "./result-tables";
export {
  analyseStudy,
  analyseStudyBriefly,
  clipFeedback,
  compactPage,
  driveSummary,
  ratersPage,
  screenStudy,
} from "./results";
export { faultsOfPreregistration, preregistrationOf, testFilesOf, testStudy, unknownInTests } from "./tests";
