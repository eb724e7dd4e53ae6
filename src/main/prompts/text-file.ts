import { hash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { InputError } from '@shared/failure'

const missing = 'does not exist. Check the path.'
const readFaults: Record<string, string> = {
  ENOENT: missing,
  ENOTDIR: missing,
  EISDIR: 'is a folder. Name a file inside it.',
  EACCES: 'may not be read. Check its permissions.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'is not UTF-8 text. Save it again with the encoding UTF-8.',
}

function refuseFile(path: string, error: unknown): never {
  const fault = readFaults[(error as NodeJS.ErrnoException).code ?? '']
  throw fault ? new InputError(`${path} ${fault}`) : error
}

export const readBytes = (path: string) => readFile(path).catch((error) => refuseFile(path, error))

/** Undefined where there is no plain file to read: a pipe can be read only once. */
export const fileHash = (path: string) =>
  stat(path)
    .then(async (entry) => (entry.isFile() ? hash('sha256', await readFile(path)) : undefined))
    .catch(() => undefined)

/** A file's lines, read only as far as they are asked for. The decoder drops a byte-order mark. */
export async function* readLines(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true })
  let unfinished = ''
  try {
    for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 20 })) {
      // Not readline, which also breaks at U+2028 inside a JSON string. A last CR waits for the LF that may follow.
      const lines = (unfinished + decoder.decode(bytes, { stream: true })).split(/\r\n|\n|\r(?!$)/)
      unfinished = lines.pop()!
      yield* lines
    }
    yield (unfinished + decoder.decode()).replace(/\r$/, '')
  } catch (error) {
    refuseFile(path, error)
  }
}

export async function readText(path: string): Promise<string> {
  const lines: string[] = []
  for await (const line of readLines(path)) lines.push(line)
  return lines.join('\n')
}
