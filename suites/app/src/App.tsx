// The frame of the app: state, theme, system events and the choice of screen.
// Nothing is animated, so a test's time is the framework's and not a transition's.
import { useEffect, useReducer, type ReactNode } from 'react';
import { StatusBar, StyleSheet, View } from 'react-native';
import { SafeAreaProvider, SafeAreaView } from 'react-native-safe-area-context';
import { TabBar } from './parts/TabBar';
import { Settings } from './screens/Settings';
import { SignIn } from './screens/SignIn';
import { TodoDetail } from './screens/TodoDetail';
import { Todos } from './screens/Todos';
import { Welcome } from './screens/Welcome';
import { canGoBack, initialState, reduce, type Dispatch, type State } from './state';
import { onBack, onLink } from './system';
import { dark, light, ThemeContext } from './theme';

function CurrentScreen({ state, dispatch }: { state: State; dispatch: Dispatch }): ReactNode {
  if (state.account === undefined) {
    return state.signInOpen ? <SignIn dispatch={dispatch} /> : <Welcome dispatch={dispatch} />;
  }
  if (state.openTodo !== undefined) {
    return <TodoDetail todo={state.todos.find(({ id }) => id === state.openTodo)} dispatch={dispatch} />;
  }
  return (
    <>
      {state.tab === 'todos' ? (
        <Todos todos={state.todos} filter={state.filter} dispatch={dispatch} />
      ) : (
        <Settings account={state.account} preferences={state.preferences} dispatch={dispatch} />
      )}
      <TabBar current={state.tab} dispatch={dispatch} />
    </>
  );
}

export function App(): ReactNode {
  const [state, dispatch] = useReducer(reduce, initialState);
  const theme = state.preferences.darkMode ? dark : light;
  const nested = canGoBack(state);
  useEffect(() => onLink((link) => dispatch({ type: 'link', link })), []);
  useEffect(() => (nested ? onBack(() => dispatch({ type: 'back' })) : undefined), [nested]);

  return (
    <SafeAreaProvider>
      <ThemeContext value={theme}>
        <StatusBar barStyle={theme === dark ? 'light-content' : 'dark-content'} />
        <View style={[styles.backdrop, { backgroundColor: theme.backdrop }]}>
          <SafeAreaView style={[styles.column, { backgroundColor: theme.page }]}>
            <CurrentScreen state={state} dispatch={dispatch} />
          </SafeAreaView>
        </View>
      </ThemeContext>
    </SafeAreaProvider>
  );
}

const styles = StyleSheet.create({
  backdrop: { flex: 1, alignItems: 'center' },
  column: { flex: 1, width: '100%', maxWidth: 480 },
});
