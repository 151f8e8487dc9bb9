import { createRoot } from 'react-dom/client';
import { useState } from 'react';
import {
  Button,
  ComboBox,
  DateField,
  DateInput,
  DateSegment,
  Group,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  NumberField,
  Popover,
} from 'react-aria-components';

function App() {
  const [animal, setAnimal] = useState<unknown>('none');
  const [count, setCount] = useState(1);
  const [day, setDay] = useState('never');
  return (
    <>
      <ComboBox onSelectionChange={setAnimal}>
        <Label>Animal</Label>
        <Input />
        <Button>v</Button>
        <Popover style={{ background: 'white', border: '1px solid' }}>
          <ListBox>
            {['Cat', 'Dog', 'Panda'].map((a) => (
              <ListBoxItem key={a} id={a}>
                {a}
              </ListBoxItem>
            ))}
          </ListBox>
        </Popover>
      </ComboBox>
      <NumberField value={count} onChange={setCount}>
        <Label>Count</Label>
        <Group>
          <Input />
          <Button slot="increment">+</Button>
        </Group>
      </NumberField>
      <DateField onChange={(d) => setDay(String(d))}>
        <Label>Day</Label>
        <DateInput>{(segment) => <DateSegment segment={segment} />}</DateInput>
      </DateField>
      <p>
        {count} of {String(animal)} on {day}
      </p>
    </>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
