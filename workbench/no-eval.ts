import { config } from "zod";

// The page's policy forbids eval. Zod would try it all the same, and the browser would log that as an error.
config({ jitless: true });
