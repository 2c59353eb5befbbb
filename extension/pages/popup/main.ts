import { mount } from 'svelte'
import { reportActivity } from '../ui/activity.ts'
import '../ui/theme.css'
import App from './App.svelte'
import { LOADERS } from './loaders.ts'
import './popup.css'
import { navigation } from './shell/navigation.svelte.ts'
import { inPopup } from './shell/page.ts'
import { provideScreens } from './shell/screens.ts'
import { wallet } from './shell/wallet.svelte.ts'

provideScreens(LOADERS)
wallet.watch()
navigation.start()
reportActivity()
document.documentElement.className = inPopup ? 'popup' : 'tab'
mount(App, { target: document.body })
