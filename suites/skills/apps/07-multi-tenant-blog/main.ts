import { posts } from './content/posts.ts';
import { tenantOf } from './middleware.ts';
import { serve } from './serve.ts';
import { mayEdit } from './session.ts';

serve('Blog', ({ headers }) => {
  const tenant = tenantOf(headers.host ?? '');
  const visible = posts.filter((post) => post.tenant === tenant && (!post.draft || mayEdit(headers.cookie, tenant)));
  return visible.map((post) => post.title);
});
