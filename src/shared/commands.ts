/** What the File menu and the command palette can do to a project. Each is a call that takes no input. */
export const projectCommands = {
  createProject: { title: 'New project…', keys: 'N', needsProject: false },
  openProject: { title: 'Open project…', keys: 'O', needsProject: false },
  openPackedProject: { title: 'Open packed project…', keys: 'Shift+O', needsProject: false },
  duplicateProject: { title: 'Duplicate project…', keys: 'Shift+D', needsProject: true },
  packProject: { title: 'Pack into one file…', keys: 'Shift+S', needsProject: true },
  closeProject: { title: 'Close project', keys: 'Shift+W', needsProject: true },
} as const

export type ProjectCommand = keyof typeof projectCommands

export const projectCommandNames = Object.keys(projectCommands) as ProjectCommand[]
