import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { z } from 'zod'
import type { ProjectPlace } from '@shared/project'
import { writeWhole } from '../files/replace-file'

const preferencesSchema = z.looseObject({
  recentProjects: z.array(z.object({ folder: z.string(), name: z.string() })).catch([]),
  modelFolders: z.array(z.string()).catch([]),
  window: z
    .object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), maximized: z.boolean() })
    .nullable()
    .catch(null),
})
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

  rememberProject(place: ProjectPlace): void {
    this.change('recentProjects', (places) =>
      [place, ...places.filter(({ folder }) => folder !== place.folder)].slice(0, recentLimit),
    )
  }

  rememberWindow(window: Preferences['window']): void {
    this.change('window', () => window)
  }

  addModelFolder(folder: string): void {
    this.change('modelFolders', (folders) => [...new Set([...folders, folder])])
  }

  removeModelFolder(folder: string): void {
    this.change('modelFolders', (folders) => folders.filter((other) => other !== folder))
  }

  private change<Key extends keyof Preferences>(key: Key, edit: (value: Preferences[Key]) => Preferences[Key]): void {
    const preferences = this.read()
    mkdirSync(this.home, { recursive: true })
    writeWhole(this.path, JSON.stringify({ ...preferences, [key]: edit(preferences[key]) }, null, 2))
  }
}
