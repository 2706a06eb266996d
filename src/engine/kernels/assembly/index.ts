// The hot loops, in AssemblyScript. The build compiles them to one WebAssembly module.
// These two are exported only so that they stay functions, with registers of their own.
export { convertLong, convertShort } from './cells';
export * from './columns';
export { prepareDecimals } from './decimal';
export { forgetEmptyRows, newestEmptyRun } from './empty-rows';
export { setText } from './fields';
export * from './gram';
export * from './losses';
export * from './maps';
export * from './memory';
export * from './output';
export * from './products';
export * from './profile';
export * from './ranks';
export * from './rows';
export * from './scanner';
export { blankCells, convertTexts, forgetTexts, newestText, storeEmpty, storeText } from './texts';
export * from './triangular';
