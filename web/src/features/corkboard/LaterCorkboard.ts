import { later } from "../../shared/later";

export const LaterCorkboard = later("the corkboard", async () => (await import("./Corkboard")).Corkboard);
