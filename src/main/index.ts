import { app } from 'electron'
import { printProject } from './desktop/print-project'
import { registerPageScheme } from './desktop/pages'
import { startDesktop } from './desktop/start'

registerPageScheme()

const setting = (name: string) => app.commandLine.getSwitchValue(`report-${name}`)
// Electron gets ready only once this module has loaded, so neither is awaited.
if (setting('project')) void printProject(setting('project'), setting('out'), setting('paper'))
else void startDesktop()
