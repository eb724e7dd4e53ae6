// The cache of Python's client. In `models--<owner>--<name>`, `blobs/<hash>` holds each file's bytes,
// `snapshots/<commit>/<name>` links to them, and `refs/<revision>` holds a commit.
import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { copyFile, link, mkdir, readdir, readFile, readlink, rename, symlink, writeFile } from 'node:fs/promises'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { InputError } from '@shared/failure'
import { writeWhole } from '../../files/replace-file'
import { isCommit, parseModelId, type ModelId } from './model-id'
import { cacheFolder } from './settings'

export class CachedRepository {
  readonly folder: string

  constructor(readonly name: string) {
    this.folder = join(cacheFolder(), `models--${name.replace('/', '--')}`)
  }

  snapshot(commit: string): string {
    return join(this.folder, 'snapshots', commit)
  }

  blob(hash: string): string {
    return join(this.folder, 'blobs', hash)
  }

  /** Not the name of Python's lock, which is of another kind. */
  lock(hash: string): string {
    return join(dirname(this.folder), '.locks', basename(this.folder), `${hash}.lensbench`)
  }

  async commitOf(revision: string): Promise<string | null> {
    if (isCommit(revision)) return revision
    const commit = (await readFile(join(this.folder, 'refs', revision), 'utf8').catch(() => '')).trim()
    return isCommit(commit) ? commit : null
  }

  async setRevision(revision: string, commit: string): Promise<void> {
    if ((await this.commitOf(revision)) === commit) return
    writeWhole(await withParent(join(this.folder, 'refs', revision)), commit)
  }

  has(commit: string, name: string): boolean {
    return existsSync(inside(this.snapshot(commit), name))
  }

  async add(commit: string, name: string, hash: string): Promise<void> {
    const path = await withParent(inside(this.snapshot(commit), name))
    const blob = this.blob(hash)
    const draft = `${blob}.${randomUUID().slice(0, 8)}.incomplete`
    // Windows allows symbolic links only in developer mode, and some file systems have no links at all.
    await symlink(relative(dirname(path), blob), draft, 'file')
      .catch(() => link(blob, draft))
      .catch(() => copyFile(blob, draft))
    await rename(draft, path)
  }

  isKnownAbsent(commit: string, name: string): boolean {
    return existsSync(inside(join(this.folder, '.no_exist', commit), name))
  }

  async markAbsent(commit: string, name: string): Promise<void> {
    await writeFile(await withParent(inside(join(this.folder, '.no_exist', commit), name)), '')
  }
}

/** Every snapshot, under `main` or else another revision that names it, or else under its commit. */
export async function cachedModels(): Promise<{ id: ModelId; folder: string }[]> {
  const models = []
  for (const entry of await namesIn(cacheFolder())) {
    const id = entry.startsWith('models--') && parseModelId(entry.slice('models--'.length).replace('--', '/'))
    if (!id) continue
    const repository = new CachedRepository(id.repository)
    const revisions = ['main', ...(await namesIn(join(repository.folder, 'refs'), true))]
    const commits = await Promise.all(revisions.map((revision) => repository.commitOf(revision)))
    for (const commit of (await namesIn(join(repository.folder, 'snapshots'))).filter(isCommit)) {
      const revision = revisions[commits.indexOf(commit)]?.replaceAll('\\', '/') ?? commit
      models.push({ id: { ...id, revision }, folder: repository.snapshot(commit) })
    }
  }
  return models
}

/** The SHA-256 of a snapshot's file, where the name of its blob gives it. */
export async function cachedSha256(path: string): Promise<string | undefined> {
  const target = resolve(dirname(path), await readlink(path).catch(() => path))
  return /[/\\]models--[^/\\]+[/\\]blobs[/\\]([0-9a-f]{64})$/.exec(target)?.[1]
}

const namesIn = async (folder: string, recursive = false) =>
  (await readdir(folder, { recursive }).catch((): string[] => [])).sort()

function inside(folder: string, name: string): string {
  const path = join(folder, name)
  if (dirname(path) === folder) return path
  throw new InputError(`The model names the file "${name}", which is outside its folder. Use another model.`)
}

async function withParent(path: string): Promise<string> {
  await mkdir(dirname(path), { recursive: true })
  return path
}
