import './shell/base.css';
import { showRunPage } from './run/page.js';

const PAGES: Record<string, (root: HTMLElement) => void> = { run: showRunPage };

PAGES[document.body.dataset.page ?? 'run'](document.body);
