import { contextBridge, ipcRenderer } from 'electron'
import type { Bridge, Notice } from '@shared/calls'
import { callChannel, noticeChannel } from '@shared/channels'

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(callChannel, name, input),
  // The event stays here: it would hand the page all of ipcRenderer.
  listen: (listener) => void ipcRenderer.on(noticeChannel, (_event, notice: Notice) => listener(notice)),
}

contextBridge.exposeInMainWorld('lensbench', bridge)
