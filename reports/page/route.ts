import { useLayoutEffect, useState } from 'preact/hooks';

export interface PageAddress {
  view: string;
  parameters: Record<string, string>;
}

function currentAddress(): PageAddress {
  const [view = '', query = ''] = location.hash.slice(1).split(/\?(.*)/);
  return { view, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

export function useAddress(): PageAddress {
  const [address, setAddress] = useState(currentAddress);
  useLayoutEffect(() => {
    addEventListener('hashchange', () => setAddress(currentAddress()));
  }, []);
  return address;
}
