import { Menu, type MenuItemConstructorOptions } from 'electron'
import type { Notice } from '@shared/calls'
import { projectCommandNames, projectCommands } from '@shared/commands'
import { viewGroups, viewsIn } from '@shared/views'

/** The page carries out what the menu asks, so that its errors show in one place. */
export function installMenu(send: (notice: Notice) => void): void {
  const commands = projectCommandNames.map((command): MenuItemConstructorOptions => ({
    label: projectCommands[command].title,
    accelerator: `CmdOrCtrl+${projectCommands[command].keys}`,
    click: () => send({ kind: 'command', command }),
  }))
  const views = [{ start: 'Start' }, ...viewGroups, { models: 'Models' }].flatMap(viewsIn)
  const separator = { type: 'separator' } as const

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(process.platform === 'darwin' ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [...commands, separator, { role: 'quit' }],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          { label: 'Command palette…', accelerator: 'CmdOrCtrl+K', click: () => send({ kind: 'palette' }) },
          separator,
          ...views.map(([view, label], index) => ({
            label,
            accelerator: index < 10 ? `CmdOrCtrl+${index}` : `CmdOrCtrl+Alt+${index - 10}`,
            click: () => send({ kind: 'view', view }),
          })),
          separator,
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'togglefullscreen' },
        ],
      },
      { role: 'windowMenu' },
    ]),
  )
}
