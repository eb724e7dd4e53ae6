/** The window's views, in the order of the sidebar, the menu and their shortcuts. */
export const viewTitles = {
  prompts: 'Prompts',
  lenses: 'Lenses',
  transports: 'Transports',
  compare: 'Compare',
  patching: 'Patching',
  leaderboard: 'Leaderboard',
  runs: 'Runs',
  report: 'Report',
} as const

export type ViewName = keyof typeof viewTitles | 'start' | 'models'
