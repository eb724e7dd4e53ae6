/** Loaded on demand, so that a command without a project never loads SQLite. */
export async function loadProjectClass() {
  return (await import('../workbench/project')).Project
}
