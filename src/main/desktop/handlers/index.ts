import type { CallHandlers } from '@shared/calls'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'
import { circuitHandlers } from './circuits'
import { lensHandlers } from './lenses'
import { modelHandlers } from './models'
import { projectHandlers } from './project'
import { promptHandlers } from './prompts'
import { reportHandlers } from './report'
import { runHandlers } from './runs'
import { transportHandlers } from './transports'

export const callHandlers = (workbench: Workbench, dialogs: Dialogs): CallHandlers => ({
  ...projectHandlers(workbench, dialogs),
  ...runHandlers(workbench, dialogs),
  ...reportHandlers(workbench, dialogs),
  ...modelHandlers(workbench, dialogs),
  ...promptHandlers(workbench, dialogs),
  ...lensHandlers(workbench, dialogs),
  ...transportHandlers(workbench, dialogs),
  ...circuitHandlers(workbench, dialogs),
})
