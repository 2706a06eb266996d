// The hot loops, in AssemblyScript. The build compiles them to one WebAssembly module.
export { convertLong, convertShort } from './cells';
export * from './columns';
export { prepareDecimals } from './decimal';
export { setText } from './fields';
export * from './gram';
export * from './losses';
export * from './memory';
export * from './output';
export * from './products';
export * from './ranks';
export * from './scanner';
export { forgetTexts, newestText, storeText } from './texts';
export * from './triangular';
