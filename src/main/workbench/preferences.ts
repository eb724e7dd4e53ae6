import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import writeFileAtomic from 'write-file-atomic'
import { z } from 'zod'

const paths = z.array(z.string()).catch([])
const preferencesSchema = z.looseObject({ recentProjects: paths, modelFolders: paths })
type Preferences = z.infer<typeof preferencesSchema>

const recentLimit = 10

/** What belongs to the user and to no project. It is read afresh each time, since two windows may share it. */
export class PreferencesFile {
  private readonly path: string

  constructor(private readonly home = process.env.LENSBENCH_HOME || envPaths('lensbench', { suffix: '' }).config) {
    this.path = join(home, 'settings.json')
  }

  read(): Preferences {
    try {
      return preferencesSchema.parse(JSON.parse(readFileSync(this.path, 'utf8')))
    } catch {
      // These are conveniences, so a missing or damaged file must not keep the app from starting.
      return preferencesSchema.parse({})
    }
  }

  rememberProject(folder: string): void {
    this.change('recentProjects', (folders) => [...new Set([folder, ...folders])].slice(0, recentLimit))
  }

  addModelFolder(folder: string): void {
    this.change('modelFolders', (folders) => [...new Set([...folders, folder])])
  }

  removeModelFolder(folder: string): void {
    this.change('modelFolders', (folders) => folders.filter((other) => other !== folder))
  }

  private change(key: 'recentProjects' | 'modelFolders', edit: (folders: string[]) => string[]): void {
    const preferences = this.read()
    mkdirSync(this.home, { recursive: true })
    writeFileAtomic.sync(this.path, JSON.stringify({ ...preferences, [key]: edit(preferences[key]) }, null, 2))
  }
}
