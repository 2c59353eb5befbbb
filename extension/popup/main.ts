import { mount } from 'svelte'
import '../ui/theme.css'
import App from './App.svelte'
import './popup.css'
import { navigation } from './shell/navigation.svelte.ts'
import { inPopup, reportActivity } from './shell/page.ts'
import { wallet } from './shell/wallet.svelte.ts'

wallet.watch()
navigation.start()
reportActivity()
document.documentElement.className = inPopup ? 'popup' : 'tab'
mount(App, { target: document.body })
