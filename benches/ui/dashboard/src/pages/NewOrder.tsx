import { Plus, X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { Controller, useForm } from 'react-hook-form';
import { toast } from 'sonner';
import { type Order, SERVICES, SITES, STATES } from '../data.ts';
import { Button, Input } from '../kit/basics.tsx';
import { Picker, Radios } from '../kit/choices.tsx';

const CHOICES = [
  { name: 'state', label: 'State', options: STATES, Control: Picker },
  { name: 'service', label: 'Service', options: SERVICES, Control: Radios },
  { name: 'site', label: 'Site', options: SITES, Control: Radios },
] as const;

interface Props {
  id: string;
  onSave(order: Order): void;
}

function Form({ id, onSave }: Props): ReactNode {
  const { control, register, handleSubmit, formState } = useForm<Order>({
    defaultValues: { id, contents: '', state: '', service: '', site: '', value: 0 },
  });
  return (
    <form onSubmit={handleSubmit((order) => onSave(order))} className="flex flex-1 flex-col gap-6">
      <label className="grid gap-2 font-medium">
        Contents
        <Input aria-invalid={!!formState.errors.contents} {...register('contents', { required: true })} />
      </label>
      {CHOICES.map(({ name, label, options, Control }) => (
        <Controller
          key={name}
          name={name}
          control={control}
          rules={{ required: true }}
          render={({ field, fieldState }) => (
            <div className="grid gap-2">
              <span className={fieldState.invalid ? 'text-red-600' : 'font-medium'}>{label}</span>
              <Control label={label} options={options} value={field.value} onChange={field.onChange} />
            </div>
          )}
        />
      ))}
      <Button look="solid" className="mt-auto">
        Save
      </Button>
    </form>
  );
}

export function NewOrder({ id, onSave }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  function save(order: Order): void {
    onSave(order);
    setOpen(false);
    toast(`Saved ${order.id}: ${order.state}, ${order.service}, ${order.site}`);
  }
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger asChild>
        <Button look="solid">
          New order <Plus />
        </Button>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 bg-black/50 data-[state=closed]:animate-out data-[state=closed]:fade-out-0 data-[state=open]:animate-in data-[state=open]:fade-in-0" />
        <Dialog.Content className="fixed inset-y-0 right-0 z-50 flex w-96 flex-col gap-2 border-l bg-white p-4 shadow-lg duration-500 data-[state=closed]:animate-out data-[state=closed]:slide-out-to-right data-[state=open]:animate-in data-[state=open]:slide-in-from-right">
          <Dialog.Title className="text-base font-semibold">Add an order</Dialog.Title>
          <Dialog.Description className="mb-4 text-faint">Every field is needed.</Dialog.Description>
          <Form id={id} onSave={save} />
          <Dialog.Close aria-label="Close" className="absolute top-4 right-4 opacity-70">
            <X className="size-4" />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
