import { render } from 'solid-js/web';
import '../../gallery/style.css';
import { App } from './App.tsx';

render(() => <App />, document.getElementById('root')!);
