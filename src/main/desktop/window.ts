import { BrowserWindow, nativeTheme, screen } from 'electron'
import type { Notice } from '@shared/calls'
import { noticeChannel } from '@shared/channels'
import type { PreferencesFile } from '../workbench/preferences'
import { builtFile, confinedPage } from './pages'

/** It opens where it was closed, if a screen is still there. */
export function createWindow(preferences: PreferencesFile): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Lensbench',
    width: 1280,
    height: 800,
    minWidth: 1000,
    minHeight: 620,
    useContentSize: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
    webPreferences: { ...confinedPage, preload: builtFile('preload', 'index.cjs') },
  })
  const last = preferences.read().window
  if (last) {
    const { maximized, ...bounds } = last
    const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea
    const isInReach = bounds.x < x + width && bounds.x + bounds.width > x && bounds.y >= y && bounds.y < y + height
    if (isInReach) window.setBounds(bounds)
    if (maximized) window.maximize()
  }
  window.on('close', () => preferences.rememberWindow({ ...window.getNormalBounds(), maximized: window.isMaximized() }))
  return window
}

export function notify(window: BrowserWindow, notice: Notice): void {
  if (!window.isDestroyed()) window.webContents.send(noticeChannel, notice)
}
