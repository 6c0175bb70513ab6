import { getSystemErrorMap } from 'node:util';

/** The system's own words for a failed file operation, without the code and the call that Node puts around them. */
export function explainFileError(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || message;
}
