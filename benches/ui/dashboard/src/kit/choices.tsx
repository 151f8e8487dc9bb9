import { Check, ChevronDown } from 'lucide-react';
import { Checkbox, DropdownMenu, RadioGroup, Select } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import { FIELD, FOCUS } from './basics.tsx';

const POPUP =
  'z-50 min-w-32 overflow-hidden rounded-md border bg-white p-1 shadow-md data-[state=closed]:animate-out data-[state=closed]:fade-out-0 data-[state=open]:animate-in data-[state=open]:fade-in-0 data-[state=open]:zoom-in-95';
const ITEM = 'flex items-center justify-between rounded-sm px-2 py-1.5 outline-none select-none focus:bg-wash';

export interface ChoiceProps {
  label: string;
  options: readonly string[];
  value: string;
  onChange(value: string): void;
}

export function Picker({ label, options, value, onChange }: ChoiceProps): ReactNode {
  return (
    <Select.Root value={value} onValueChange={onChange}>
      <Select.Trigger aria-label={label} className={`${FIELD} flex items-center justify-between gap-2`}>
        <Select.Value placeholder="Choose" />
        <ChevronDown className="size-4 opacity-50" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content position="popper" className={POPUP}>
          <Select.Viewport>
            {options.map((option) => (
              <Select.Item key={option} value={option} className={ITEM}>
                <Select.ItemText>{option}</Select.ItemText>
                <Select.ItemIndicator>
                  <Check className="size-4" />
                </Select.ItemIndicator>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

export function Radios({ label, options, value, onChange }: ChoiceProps): ReactNode {
  return (
    <RadioGroup.Root aria-label={label} value={value} onValueChange={onChange} className="grid gap-3">
      {options.map((option) => (
        <label key={option} className="flex items-center gap-2 has-data-[state=checked]:font-semibold">
          <RadioGroup.Item value={option} className={`grid size-4 place-items-center rounded-full border ${FOCUS}`}>
            <RadioGroup.Indicator className="size-2 rounded-full bg-brand" />
          </RadioGroup.Item>
          {option}
        </label>
      ))}
    </RadioGroup.Root>
  );
}

export function Tick(props: ComponentProps<typeof Checkbox.Root>): ReactNode {
  return (
    <Checkbox.Root className={`block size-4 rounded-sm border shadow-xs aria-checked:bg-brand ${FOCUS}`} {...props}>
      <Checkbox.Indicator>
        <Check className="size-3.5 text-white" />
      </Checkbox.Indicator>
    </Checkbox.Root>
  );
}

interface MenuProps {
  actions: Record<string, () => void>;
  /** The button that opens it. */
  children: ReactNode;
}

export function Menu({ actions, children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="start" className={POPUP}>
          {Object.entries(actions).map(([name, action]) => (
            <DropdownMenu.Item key={name} onSelect={action} className={ITEM}>
              {name}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
