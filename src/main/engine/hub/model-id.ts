export interface ModelId {
  repository: string
  /** A branch, a tag or a commit. */
  revision: string
}

const NAME = String.raw`\w(?:[\w.-]*\w)?`
const STEP = String.raw`\w[\w.+-]*`
const MODEL_ID = new RegExp(`^((?:${NAME}/)?${NAME})(?:@(${STEP}(?:/${STEP})*))?$`)

export const isCommit = (revision: string): boolean => /^[0-9a-f]{40}$/.test(revision)

/** Reads `id` or `id@revision`. Both parts become paths in the cache, so nothing that could leave it is an id. */
export function parseModelId(text: string): ModelId | null {
  const [, repository, revision = 'main'] = MODEL_ID.exec(text) ?? []
  return repository && !/--|\.\./.test(repository) ? { repository, revision } : null
}

export function formatModelId({ repository, revision }: ModelId): string {
  return revision === 'main' ? repository : `${repository}@${revision}`
}
