import { BrowserWindow, nativeTheme } from 'electron'
import type { Notice } from '@shared/calls'
import { noticeChannel } from '@shared/channels'
import { builtFile, confinedPage } from './pages'

export function createWindow(): BrowserWindow {
  return new BrowserWindow({
    title: 'Lensbench',
    width: 1280,
    height: 800,
    minWidth: 1000,
    minHeight: 620,
    useContentSize: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
    webPreferences: { ...confinedPage, preload: builtFile('preload', 'index.cjs') },
  })
}

export function notify(window: BrowserWindow, notice: Notice): void {
  if (!window.isDestroyed()) window.webContents.send(noticeChannel, notice)
}
