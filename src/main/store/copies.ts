// A project as a second folder, or as one zip file. Either appears whole or not at all.
import { createWriteStream, existsSync, readdirSync } from 'node:fs'
import { copyFile, mkdir, rm, rmdir } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { InputError } from '@shared/failure'
import { withArchive } from '../files/archive'
import { replaceFile } from '../files/replace-file'
import { checkWritable, databasePath } from './folder'
import { Store } from './store'
import { transportPath } from './transports'

/** No other name is unpacked, so an archive cannot reach outside its folder. */
const packedNames = /^(lensbench\.sqlite|transports\/[0-9a-f]{64}\.safetensors)$/

function intoNewFolder(folder: string, fill: (draft: string) => Promise<void>): Promise<void> {
  checkWritable(folder)
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new InputError(`${folder} is not empty. Choose a new or an empty folder.`)
  return replaceFile(folder, async (draft) => {
    await mkdir(join(draft, 'transports'), { recursive: true })
    await fill(draft)
    if (existsSync(folder)) await rmdir(folder)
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
  await replaceFile(path, async (draft) => {
    const folder = `${draft}.parts`
    try {
      await mkdir(folder, { recursive: true })
      const names = snapshotIn(store, folder)
      const zip = new ZipFile()
      zip.addFile(databasePath(folder), databasePath(''))
      for (const name of names) zip.addFile(join(store.folder, name), name, { compress: false })
      zip.end()
      await pipeline(zip.outputStream, createWriteStream(draft, { flush: true }))
    } finally {
      await rm(folder, { recursive: true, force: true })
    }
  })
}

const extract = (path: string, folder: string) =>
  withArchive(path, async (files) => {
    for (const { name, pieces } of files) {
      if (!packedNames.test(name)) throw new Error(`it holds ${JSON.stringify(name)}`)
      await pipeline(pieces(), createWriteStream(join(folder, name), { flush: true }))
    }
  })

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
