import { createRoot } from 'react-dom/client';
import { useState } from 'react';
import {
  Autocomplete,
  Button,
  CssBaseline,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  MenuItem,
  Slider,
  Stack,
  Switch,
  TextField,
} from '@mui/material';

function App() {
  const [open, setOpen] = useState(false);
  const [film, setFilm] = useState<string | null>(null);
  const [size, setSize] = useState('S');
  return (
    <Stack spacing={2} sx={{ p: 3, width: 400 }}>
      <CssBaseline />
      <Autocomplete
        options={['Alien', 'Brazil', 'Casablanca']}
        value={film}
        onChange={(_, v) => setFilm(v)}
        renderInput={(p) => <TextField {...p} label="Film" />}
      />
      <TextField select label="Size" value={size} onChange={(e) => setSize(e.target.value)}>
        {['S', 'M', 'L'].map((s) => (
          <MenuItem key={s} value={s}>
            {s}
          </MenuItem>
        ))}
      </TextField>
      <TextField label="Notes" multiline minRows={2} />
      <Slider defaultValue={30} aria-label="Volume" />
      <Switch defaultChecked />
      <Button variant="contained" onClick={() => setOpen(true)}>
        Book
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)}>
        <DialogTitle>Confirm</DialogTitle>
        <DialogContent>
          Book {film} in size {size}?
        </DialogContent>
        <DialogActions>
          <Button onClick={() => setOpen(false)}>Yes</Button>
        </DialogActions>
      </Dialog>
    </Stack>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
