// The interpreter that the user has selected in Microsoft's Python extension.
import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';

/** The part of that extension's public interface that is used here. */
interface PythonExtension {
  environments: {
    /** `path` is an interpreter, an environment's folder, or the bare word `python` if none is selected. */
    getActiveEnvironmentPath(resource: vscode.Uri): { path: string };
    resolveEnvironment(path: string): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
  };
}

/** Each folder of a workspace has a selection of its own. One that no longer exists is returned too, so that it is named. */
export async function selectedPython(file: string): Promise<string | undefined> {
  const extension = vscode.extensions.getExtension<PythonExtension | undefined>('ms-python.python');
  // One that fails to start has no selection, and VS Code reports that failure.
  const environments = (await extension?.activate().then(undefined, () => undefined))?.environments;
  if (!environments) return undefined;
  const { path } = environments.getActiveEnvironmentPath(vscode.Uri.file(file));
  if (!isAbsolute(path)) return undefined;
  return (await environments.resolveEnvironment(path))?.executable.uri?.fsPath ?? path;
}
