import { createRoot } from 'react-dom/client';
import { useState } from 'react';
import {
  Button,
  ChakraProvider,
  Checkbox,
  defaultSystem,
  Dialog,
  Field,
  Input,
  Menu,
  Portal,
  Stack,
} from '@chakra-ui/react';

function App() {
  const [picked, setPicked] = useState('nothing');
  return (
    <ChakraProvider value={defaultSystem}>
      <Stack p="4" w="400px">
        <Field.Root>
          <Field.Label>Email</Field.Label>
          <Input placeholder="me@example.com" />
        </Field.Root>
        <Checkbox.Root>
          <Checkbox.HiddenInput />
          <Checkbox.Control />
          <Checkbox.Label>Subscribe</Checkbox.Label>
        </Checkbox.Root>
        <Menu.Root onSelect={({ value }) => setPicked(value)}>
          <Menu.Trigger asChild>
            <Button variant="outline">Actions</Button>
          </Menu.Trigger>
          <Portal>
            <Menu.Positioner>
              <Menu.Content>
                <Menu.Item value="copy">Copy</Menu.Item>
                <Menu.Item value="move">Move</Menu.Item>
              </Menu.Content>
            </Menu.Positioner>
          </Portal>
        </Menu.Root>
        <Dialog.Root>
          <Dialog.Trigger asChild>
            <Button colorPalette="teal">Review</Button>
          </Dialog.Trigger>
          <Portal>
            <Dialog.Backdrop />
            <Dialog.Positioner>
              <Dialog.Content>
                <Dialog.Header>
                  <Dialog.Title>Summary</Dialog.Title>
                </Dialog.Header>
                <Dialog.Body>You picked {picked}</Dialog.Body>
              </Dialog.Content>
            </Dialog.Positioner>
          </Portal>
        </Dialog.Root>
      </Stack>
    </ChakraProvider>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
