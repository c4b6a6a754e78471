import '@fontsource/inter/latin-400.css';
import '@fontsource/inter/latin-600.css';
import 'dockview-vue/dist/styles/dockview.css';
import './style.css';
import './without-eval.ts';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import WorkbenchApp from './WorkbenchApp.vue';
import { useNotices } from './stores/notices.ts';

const app = createApp(WorkbenchApp).use(createPinia());
// Whatever fails, in a handler, a watcher or a task of its own, the user is told.
app.config.errorHandler = (error) => {
  console.error(error);
  useNotices().fail(error);
};
addEventListener('unhandledrejection', (event) => useNotices().fail(event.reason));
app.mount('#app');
