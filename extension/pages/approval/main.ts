import { mount } from 'svelte'
import { reportActivity } from '../ui/activity.ts'
import '../ui/theme.css'
import App from './App.svelte'

reportActivity()
mount(App, { target: document.body })
