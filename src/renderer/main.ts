import './styles/index.css'
import { createPinia } from 'pinia'
import { createApp } from 'vue'
import AppShell from './shell/AppShell.vue'
import { explainOnHover } from './text/glossary'

explainOnHover()
createApp(AppShell).use(createPinia()).mount(document.body)
