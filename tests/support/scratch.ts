import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, vi } from 'vitest'

export const fixtures = join(import.meta.dirname, '../fixtures')

/** Call it at the top of a test file. Each folder that it hands out is removed when the file is done. */
export function useScratch() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'lensbench-test-')))
  afterAll(() => rmSync(root, { recursive: true, force: true }))

  // Tests neither touch the user's own settings and models, nor reach the hub.
  vi.stubEnv('LENSBENCH_HOME', join(root, 'home'))
  vi.stubEnv('HF_HOME', join(root, 'huggingface'))
  vi.stubEnv('HF_HUB_CACHE', join(root, 'huggingface/hub'))
  vi.stubEnv('HF_HUB_OFFLINE', '1')

  const folder = () => mkdtempSync(join(root, 'case-'))
  const copyOf = (fixture) => {
    const copy = folder()
    cpSync(join(fixtures, fixture), copy, { recursive: true })
    return copy
  }
  return { folder, copyOf }
}
