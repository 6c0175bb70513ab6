export async function analysisTask(): Promise<void> {}
