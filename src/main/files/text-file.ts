import { hash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { InputError } from '@shared/failure'

const mostFileBytes = 2 ** 28
const longestLine = 2 ** 24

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

/** Counted as it comes, since a pipe does not tell its size. */
export async function readBytes(path: string): Promise<Buffer> {
  const pieces: Buffer[] = await createReadStream(path, { end: mostFileBytes, highWaterMark: 2 ** 20 })
    .toArray()
    .catch((error) => refuseFile(path, error))
  if (pieces.reduce((sum, { length }) => sum + length, 0) <= mostFileBytes) return Buffer.concat(pieces)
  throw new InputError(
    `${path} is larger than ${mostFileBytes / 2 ** 20} MiB. Split it, or check that it is the right file.`,
  )
}

/** Undefined where there is no plain file to read: a pipe can be read only once. */
export const fileHash = (path: string) =>
  stat(path)
    .then(async (entry) =>
      entry.isFile() && entry.size <= mostFileBytes ? hash('sha256', await readFile(path)) : undefined,
    )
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
      if (unfinished.length > longestLine)
        throw new InputError(`${path} has a line of more than ${longestLine / 2 ** 20} MiB. Write one sequence a line.`)
    }
    yield (unfinished + decoder.decode()).replace(/\r$/, '')
  } catch (error) {
    refuseFile(path, error)
  }
}

/** Every line ends in LF, however it was saved. */
export async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n')
  } catch (error) {
    refuseFile(path, error)
  }
}
