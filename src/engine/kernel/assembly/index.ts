// The hot loops. Every array is padded to whole blocks of 16 bits; ../kernel.ts lays them out.
export { sample } from './sample';
export { refreshThresholds } from './thresholds';
export { cumulate, cumulateAndStep, gatedStep, step } from './update';
