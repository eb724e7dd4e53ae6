// Zip files from anyone: packed projects, PyTorch's files and workbooks.
import { stat } from 'node:fs/promises'
import { crc32 } from 'node:zlib'
import type { Entry, ZipFile } from 'yauzl'

/** A real archive unpacks to under 30 times its size, and one made to fill a disk to a thousand. */
const mostExpansion = 200
const alwaysAllowedBytes = 2 ** 26
const mostEntries = 100_000

export interface ArchivedFile {
  name: string
  size: number
  /** It fails after the last piece if the size or the checksum is wrong. */
  pieces(): AsyncGenerator<Buffer>
}

async function* piecesOf(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  let checksum = 0
  for await (const piece of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(piece, checksum)
    yield piece
  }
  // PyTorch can be told to leave the checksums at zero.
  if (entry.crc32 !== 0 && checksum !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`)
}

/** Its errors are a cause alone, for the caller to put in a sentence. */
export async function withArchive<Result>(path: string, use: (files: ArchivedFile[]) => Promise<Result>) {
  // Loaded only now, since it would slow every start.
  const zip = await (await import('yauzl')).openPromise(path, { autoClose: false })
  try {
    if (zip.entryCount > mostEntries) throw new Error(`it holds more than ${mostEntries} files`)
    const files: ArchivedFile[] = []
    for await (const entry of zip.eachEntry())
      files.push({ name: entry.fileName, size: entry.uncompressedSize, pieces: () => piecesOf(zip, entry) })
    if (unpackedSize(files) > Math.max(alwaysAllowedBytes, mostExpansion * (await stat(path)).size))
      throw new Error(`it would unpack to more than ${mostExpansion} times its size`)
    return await use(files)
  } finally {
    zip.close()
  }
}

export const unpackedSize = (files: readonly ArchivedFile[]): number => files.reduce((sum, { size }) => sum + size, 0)

/** In a buffer of its own, so that it can be viewed as numbers. */
export async function readWhole(file: ArchivedFile): Promise<Uint8Array> {
  const bytes = new Uint8Array(file.size)
  let end = 0
  for await (const piece of file.pieces()) {
    bytes.set(piece, end)
    end += piece.length
  }
  return bytes
}
