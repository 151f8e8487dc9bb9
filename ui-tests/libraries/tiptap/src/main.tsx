import { createRoot } from 'react-dom/client';
import { useState } from 'react';
import { EditorContent, useEditor } from '@tiptap/react';
import StarterKit from '@tiptap/starter-kit';

function App() {
  const [html, setHtml] = useState('');
  const editor = useEditor({
    extensions: [StarterKit],
    content: '<p>Hello</p>',
    onUpdate: ({ editor }) => setHtml(editor.getHTML()),
  });
  return (
    <>
      <button onClick={() => editor.chain().focus().selectAll().toggleBold().run()}>Bold</button>
      <EditorContent editor={editor} />
      <pre>{html}</pre>
    </>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
