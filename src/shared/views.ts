import { circuitViewTitles } from './window/circuits'
import { lensViewTitles } from './window/lenses'

/** The window's views, in the groups and the order of the sidebar, the menu and their shortcuts. */
export const viewGroups = [
  { prompts: 'Prompts' },
  lensViewTitles,
  circuitViewTitles,
  { runs: 'Runs', report: 'Report' },
] as const

type KeysOfEach<Group> = Group extends unknown ? keyof Group : never
export type ViewName = KeysOfEach<(typeof viewGroups)[number]> | 'start' | 'models'

export const viewsIn = (group: object) => Object.entries(group) as [view: ViewName, title: string][]
