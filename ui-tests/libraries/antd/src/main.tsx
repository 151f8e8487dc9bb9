import { createRoot } from 'react-dom/client';
import { useState } from 'react';
import { Button, DatePicker, Modal, Select, Space, Table, Tag } from 'antd';

const people = [
  { key: 1, name: 'Ada', age: 36, team: 'Core' },
  { key: 2, name: 'Grace', age: 85, team: 'Web' },
  { key: 3, name: 'Alan', age: 21, team: 'Core' },
];

function App() {
  const [team, setTeam] = useState<string>();
  const [open, setOpen] = useState(false);
  return (
    <div style={{ padding: 16 }}>
      <Space>
        <Select
          aria-label="Team"
          placeholder="Team"
          style={{ width: 160 }}
          onChange={setTeam}
          options={['Core', 'Web'].map((value) => ({ value, label: `Team ${value}` }))}
        />
        <DatePicker />
        <Button type="primary" onClick={() => setOpen(true)}>
          Add
        </Button>
      </Space>
      <Table
        rowSelection={{}}
        dataSource={people.filter((p) => !team || p.team === team)}
        columns={[
          { title: 'Name', dataIndex: 'name' },
          { title: 'Age', dataIndex: 'age', sorter: (a, b) => a.age - b.age },
          { title: 'Group', dataIndex: 'team', render: (t) => <Tag color="blue">{t}</Tag> },
        ]}
      />
      <Modal title="New person" open={open} onCancel={() => setOpen(false)}>
        Nothing yet
      </Modal>
    </div>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
