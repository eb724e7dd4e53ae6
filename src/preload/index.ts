import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge, Notice } from '@shared/calls'
import { callChannel, dropChannel, noticeChannel } from '@shared/channels'

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(callChannel, name, input),
  // Only a file that the user handed over has a path. One that the page made has none.
  drop: (file) => ipcRenderer.invoke(dropChannel, webUtils.getPathForFile(file as File)),
  // The event stays here: it would hand the page all of ipcRenderer.
  listen: (listener) => void ipcRenderer.on(noticeChannel, (_event, notice: Notice) => listener(notice)),
}

contextBridge.exposeInMainWorld('lensbench', bridge)
