import { app } from 'electron'
import { printProject } from './desktop/print-project'
import { registerPageScheme } from './desktop/pages'
import { startDesktop } from './desktop/start'

registerPageScheme()

const project = app.commandLine.getSwitchValue('report-project')
// Electron gets ready only once this module has loaded, so neither is awaited.
if (project) void printProject(project, app.commandLine.getSwitchValue('report-out'))
else void startDesktop()
