import * as vscode from 'vscode';

/** Values by their `uri`. Each stays in memory for as long as something holds it, and is then disposed. */
export class Holds<Value extends vscode.Disposable & { readonly uri: vscode.Uri }>
  implements vscode.Disposable
{
  private readonly entries = new Map<string, { value: Value; holds: number }>();
  protected readonly changed = new vscode.EventEmitter<void>();
  /** A value came or went, or a subclass has news of one. */
  readonly onDidChange = this.changed.event;

  get all(): Value[] {
    return [...this.entries.values()].map(({ value }) => value);
  }

  get(uri: vscode.Uri): Value | undefined {
    return this.entries.get(uri.toString())?.value;
  }

  dispose(): void {
    for (const value of this.all) value.dispose();
  }

  /** Returns the function that lets go; a second call of it does nothing. */
  protected retain(value: Value): () => void {
    const key = value.uri.toString();
    const entry = this.entries.get(key) ?? { value, holds: 0 };
    if (entry.holds++ === 0) {
      this.entries.set(key, entry);
      this.changed.fire();
    }
    const release = new vscode.Disposable(() => {
      if (--entry.holds > 0) return;
      this.entries.delete(key);
      value.dispose();
      this.changed.fire();
    });
    return () => release.dispose();
  }
}
