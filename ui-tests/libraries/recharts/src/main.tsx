import { createRoot } from 'react-dom/client';
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  Legend,
  Line,
  Pie,
  PieChart,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';

const data = [
  ['Jan', 400, 240],
  ['Feb', 300, 139],
  ['Mar', 520, 380],
  ['Apr', 278, 390],
].map(([name, sales, cost]) => ({ name, sales, cost }));

function App() {
  return (
    <>
      <div style={{ width: 600, height: 300 }}>
        <ResponsiveContainer>
          <ComposedChart data={data}>
            <CartesianGrid strokeDasharray="3 3" />
            <XAxis dataKey="name" />
            <YAxis />
            <Tooltip />
            <Legend />
            <Bar dataKey="sales" fill="#8884d8" />
            <Line dataKey="cost" stroke="#f70" />
          </ComposedChart>
        </ResponsiveContainer>
      </div>
      <PieChart width={300} height={240}>
        <Pie data={data} dataKey="sales" fill="#4a8" label />
      </PieChart>
    </>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
