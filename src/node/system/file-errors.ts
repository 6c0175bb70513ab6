import { getSystemErrorMap } from 'node:util';

/** The system's own words for a failed file operation, without the code and the call that Node puts around them. */
export function explainFileError(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || message;
}

/** Windows refuses to replace or delete a file while a virus scanner, an indexer or a reader has it open. */
export function isHeldOpen(error: unknown, platform = process.platform): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(code);
}
