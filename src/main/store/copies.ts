// A project as a second folder, or as one zip file. Either appears whole or not at all.
import { randomUUID } from 'node:crypto'
import { createWriteStream, existsSync, readdirSync, statSync } from 'node:fs'
import { copyFile, mkdir, rename, rm, rmdir } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { crc32 } from 'node:zlib'
import { InputError } from '@shared/failure'
import { checkWritable, databasePath } from './folder'
import { Store } from './store'
import { transportPath } from './transports'

/** No other name is unpacked, so an archive cannot reach outside its folder. */
const packedNames = /^(lensbench\.sqlite|transports\/[0-9a-f]{64}\.safetensors)$/

/** Have `fill` work beside `target`, and move the outcome there. */
async function viaDraft(target: string, fill: (draft: string) => Promise<string>): Promise<void> {
  const draft = `${target}.${randomUUID().slice(0, 8)}.partial`
  try {
    await mkdir(join(draft, 'transports'), { recursive: true })
    await rename(await fill(draft), target)
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error
    throw new InputError(`${target} was not written (${error.message}). Check that file, and that the disk has room.`)
  } finally {
    await rm(draft, { recursive: true, force: true })
  }
}

function intoNewFolder(folder: string, fill: (draft: string) => Promise<void>): Promise<void> {
  checkWritable(folder)
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new InputError(`${folder} is not empty. Choose a new or an empty folder.`)
  return viaDraft(folder, async (draft) => {
    await fill(draft)
    if (existsSync(folder)) await rmdir(folder)
    return draft
  })
}

/** A copy of the database in `draft`, and the transports that it lists. */
function snapshotIn(store: Store, draft: string): string[] {
  store.snapshot(databasePath(draft))
  return store.transports.list().map(({ id }) => relative(store.folder, store.transports.locate(id)))
}

export async function duplicate(store: Store, folder: string): Promise<void> {
  await intoNewFolder(folder, async (draft) => {
    for (const name of snapshotIn(store, draft)) await copyFile(join(store.folder, name), join(draft, name))
  })
}

export async function pack(store: Store, path: string): Promise<void> {
  const { ZipFile } = await import('yazl')
  checkWritable(dirname(path))
  await viaDraft(path, async (draft) => {
    const names = snapshotIn(store, draft)
    // Found here, a missing file is an error of this call. The zip library would only emit an event.
    for (const name of names) statSync(join(store.folder, name))
    const zip = new ZipFile()
    zip.addFile(databasePath(draft), databasePath(''))
    for (const name of names) zip.addFile(join(store.folder, name), name, { compress: false })
    zip.end()
    await pipeline(zip.outputStream, createWriteStream(join(draft, 'zip'), { flush: true }))
    return join(draft, 'zip')
  })
}

async function extract(path: string, folder: string): Promise<void> {
  const zip = await (await import('yauzl')).openPromise(path, { autoClose: false })
  try {
    for await (const entry of zip.eachEntry()) {
      if (!packedNames.test(entry.fileName)) throw new Error(`it holds ${JSON.stringify(entry.fileName)}`)
      let checksum = 0
      const source = (await zip.openReadStreamPromise(entry)).on('data', (bytes) => (checksum = crc32(bytes, checksum)))
      await pipeline(source, createWriteStream(join(folder, entry.fileName), { flush: true }))
      if (checksum !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`)
    }
  } finally {
    zip.close()
  }
}

export async function unpack(path: string, folder: string): Promise<void> {
  const refuse = (cause: string) =>
    new InputError(`${path} is not a whole packed project (${cause.replace(/\.$/, '')}). Copy or pack it again.`)
  await intoNewFolder(folder, async (draft) => {
    await extract(path, draft).catch((error: Error) =>
      Promise.reject('syscall' in error ? error : refuse(error.message)),
    )
    if (!existsSync(databasePath(draft))) throw refuse('it has no database')
    const store = Store.open(draft)
    try {
      // Opening a stranger's project must start no work.
      store.jobs.clear()
      const absent = store.transports.list().find(({ id }) => !existsSync(join(draft, transportPath(id))))
      if (absent) throw refuse(`it lacks the transport ${absent.name}`)
    } finally {
      store.close()
    }
  })
}
