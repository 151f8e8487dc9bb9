import { createRoot } from 'react-dom/client';
import i18n from 'i18next';
import { initReactI18next, useTranslation } from 'react-i18next';

i18n.use(initReactI18next).init({
  lng: 'en-US',
  resources: {
    en: {
      translation: { cart_one: '{{count}} item', cart_other: '{{count}} items', total: 'Total {{sum, currency(EUR)}}' },
    },
    de: {
      translation: { cart_one: '{{count}} Ding', cart_other: '{{count}} Dinge', total: 'Summe {{sum, currency(EUR)}}' },
    },
  },
});

function App() {
  const { t } = useTranslation();
  return (
    <>
      <p>{t('cart', { count: 3 })}</p>
      <p>{t('total', { sum: 1234.5 })}</p>
      <button onClick={() => i18n.changeLanguage('de-DE')}>Deutsch</button>
    </>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
