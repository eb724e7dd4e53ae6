import type { Database } from 'better-sqlite3'
import type { ProjectSettings } from '@shared/project'
import { reportPlanSchema } from '@shared/report'
import { lensDefaults } from '@shared/window/lenses'

const defaults: ProjectSettings = {
  name: null,
  model: null,
  device: 'auto',
  bos: true,
  exampleStudy: null,
  report: reportPlanSchema.parse({}),
  ...lensDefaults,
}

/** A row for each setting, so that two processes that change different ones keep both. */
export class SettingsTable {
  constructor(private readonly database: Database) {}

  get(): ProjectSettings {
    const rows = this.database.prepare<[], { key: string; value: string }>('SELECT key, value FROM settings').all()
    return { ...defaults, ...Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)])) }
  }

  set<Key extends keyof ProjectSettings>(key: Key, value: ProjectSettings[Key]): void {
    this.database.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)').run(key, JSON.stringify(value))
  }
}
