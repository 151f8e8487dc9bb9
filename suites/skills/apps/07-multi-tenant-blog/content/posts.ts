export interface Post {
  tenant: string;
  title: string;
  draft: boolean;
}

export const posts: Post[] = [
  { tenant: 'news', title: 'Every writer gets an address', draft: false },
  { tenant: 'news', title: 'Themes are coming', draft: true },
  { tenant: 'garden', title: 'Sowing in March', draft: false },
];
